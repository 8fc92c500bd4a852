"""What PsychoPy makes of a conditions file. It runs in an environment of its own."""

import json
import symtable
import sys
from pathlib import Path

from psychopy import experiment
from psychopy.data import importConditions

conditions, answer = sys.argv[1:]
study = experiment.Experiment()
study.flow.addRoutine(study.addRoutine("trial"), 0)
script = symtable.symtable(study.writeScript(target="PsychoPy"), "script", "exec")
scopes = [script, *(scope for scope in script.get_children() if scope.get_name() == "run")]
taken = {s.get_name() for scope in scopes for s in scope.get_symbols() if s.is_local()}
taken |= {name for name in study.namespace.all if study.namespace.exists(name)}
found = {"rows": importConditions(conditions), "taken": sorted(taken)}
Path(answer).write_text(json.dumps(found, default=lambda value: value.item()), encoding="utf-8")
