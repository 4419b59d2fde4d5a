"""Penalties, ties and complaints."""

from cli.declared import commands_of

commands = commands_of("places")
