"""One value for each report, and the renderers that screens, commands and printers share."""
