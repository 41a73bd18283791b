"""Plan, apply, sync and undo: the commands, without their printing."""
