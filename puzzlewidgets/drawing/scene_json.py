"""Scenes as the JSON that web/board.js draws."""

from typing import Any

from puzzlewidgets.core import Gesture, Look, Scene
from puzzlewidgets.core.frames import Frame
from puzzlewidgets.drawing import palette

Json = dict[str, Any]


def look_json(look: Look) -> Json:
    fill, ink = palette.fill(look.color), palette.ink(look.color)
    return {"fill": fill, "ink": ink, "symbol": look.symbol, "name": look.name}


def scene_json(scene: Scene, position: str = "") -> Json:
    looks = {look: i for i, look in enumerate(dict.fromkeys(cell.look for cell in scene.cells))}
    return {
        "size": scene.size,
        "style": scene.style,
        "holes": scene.holes,
        "labels": [[*spot, text] for spot, text in scene.labels],
        "looks": [look_json(look) for look in looks],
        "cells": [[cell.id, *cell.spot, looks[cell.look]] for cell in scene.cells],
        "marks": [[*mark.spot, mark.kind, mark.text] for mark in scene.marks],
        "tray": [piece._asdict() | {"look": look_json(piece.look)} for piece in scene.tray],
        "caption": scene.caption,
        "position": position,
    }


def frame_json(frame: Frame) -> Json:
    return scene_json(frame.scene, str(frame.settled)) | {"move": frame.move}


def gesture_json(gesture: Gesture) -> Json:
    """Empty fields are left out, since a Kanoodle case has well over a thousand legal moves."""
    return {name: value for name, value in vars(gesture).items() if value}
