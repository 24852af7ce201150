# The manual's commands.
