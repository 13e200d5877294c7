"""From a draft to a finished ability: binding, then lowering, then the one canonical form."""
