"""Send a widget the messages that the browser would."""


def press(widget, action, **details):
    widget.play_area._handle_custom_msg({"action": action, "ms": 12.5, **details}, [])
    widget.worker.wait()


def make(player, move):
    gesture = player.position.gesture(move)
    press(player, "gesture", spots=gesture.spots, piece=gesture.piece)


def screen(widget):
    return widget.play_area._state["frames"][-1]


def paste(widget, text):
    widget.text._handle_custom_msg({"text": text}, [])
    widget.worker.wait()


def accept(widget, label):
    """Press a button in the status line."""
    assert label in widget.status.offers
    widget.status._handle_custom_msg({"label": label}, [])
    widget.worker.wait()
