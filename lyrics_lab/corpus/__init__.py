"""Building datasets: align, clean and segment songs."""
