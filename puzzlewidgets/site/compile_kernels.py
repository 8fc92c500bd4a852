"""Compile the kernels to WebAssembly, from the source that runs on a laptop.

numba turns each kernel into LLVM's intermediate code, which LLVM then compiles for a browser in
place of this processor. That works because a kernel allocates nothing, and so calls nothing in
numba or Python. `kernels/webassembly.py` loads the result.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from puzzlewidgets.kernels.runner import runner_for
from puzzlewidgets.kernels.webassembly import symbol
from puzzlewidgets.site.programs import run

# So that numba's code holds no instruction that only this processor has.
_ANY_PROCESSOR = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_LOOP_VECTORIZE": "0",
}


def compile_kernels(modules: Iterable[str], library: Path) -> None:
    """Write the kernels of these modules as one library that Pyodide can load."""
    # numba reads its settings as it loads, so it gets a process of its own, with only these.
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    with TemporaryDirectory() as folder:
        compiler = [sys.executable, "-P", "-m", __name__, folder, *modules]
        run("compile the solvers", compiler, env=env | _ANY_PROCESSOR)
        objects = sorted(Path(folder).glob("*.o"))
        linker = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"]
        exports = [f"--export={file.stem}" for file in objects]
        run("link the solvers", [*linker, "--strip-all", *exports, *objects, "-o", library])


def _object_files(module: str) -> Iterator[tuple[str, bytes]]:
    """The name and the WebAssembly of each kernel in a module."""
    from puzzlewidgets.kernels.native import NumbaModule

    source = import_module(module)
    runner = runner_for(module)
    numba_module = NumbaModule(
        source, runner.helpers, cached=False
    )  # a cache has machine code only
    for entry in runner.entries:
        (compiled,) = numba_module.machine_code(entry.function, entry.arrays).overloads.values()
        name = symbol(entry.function)
        yield (
            name,
            _for_browser(compiled.library.get_llvm_str(), compiled.fndesc.mangled_name, name),
        )


def _for_browser(code: str, kernel: str, name: str) -> bytes:
    """An object file in which the function `name` calls `kernel`, a function of this LLVM code."""
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-emscripten")
    machine = target.create_target_machine(opt=3, reloc="pic", codemodel="default")

    arguments = llvm.parse_assembly(code).get_function(kernel).arguments
    module = llvm.parse_assembly(code + _entry(name, kernel, [each.type for each in arguments]))
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    # What is internal and unused is dropped, such as numba's wrapper for calls from Python.
    for value in *module.functions, *module.global_variables:
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    return machine.emit_object(module)


def _entry(name: str, kernel: str, types: list[Any]) -> str:
    """LLVM code for a function that takes the kernel's arguments from a row of 64-bit words."""
    lines = [f"define i32 @{name}(ptr %words) {{"]
    arguments = []
    for number, kind in enumerate(types):
        lines.append(f"%word{number} = getelementptr i64, ptr %words, i32 {number}")
        if number < 2:  # the kernel writes its answer and its error there
            arguments.append(f"ptr %word{number}")
        else:
            lines.append(f"%value{number} = load {kind}, ptr %word{number}")
            arguments.append(f"{kind} %value{number}")
    lines.append(f'%status = call i32 @"{kernel}"({", ".join(arguments)})')
    return "\n".join(["", *lines, "ret i32 %status", "}"])


if __name__ == "__main__":
    _, folder, *modules = sys.argv
    for module in modules:
        for name, content in _object_files(module):
            Path(folder, f"{name}.o").write_bytes(content)
