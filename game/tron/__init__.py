"""Light Cycles: riders move at the same moment and leave trails that never fade."""
