"""The live map: a sweep that sharpens on screen while its sliders move."""
