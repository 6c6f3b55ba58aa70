"""Where figreel meets other programs: matplotlib's list of writers, and Jupyter."""
