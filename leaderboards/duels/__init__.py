"""Two players, one deal, and the ratings that follow."""
