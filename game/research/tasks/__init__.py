"""Any small Gymnasium task, as a game that an agent can be taught."""
