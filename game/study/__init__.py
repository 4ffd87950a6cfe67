"""Studies: one file for a researcher to hand out, and the analysis of what comes back."""
