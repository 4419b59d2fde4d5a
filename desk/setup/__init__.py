"""The set-up of an event, its sections and their stages, from creating to closing."""
