"""The procedures of the rules. Each change of state has one path, which card text and keywords share."""
