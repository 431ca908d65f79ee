"""Planning what to run for a lesson or a repair, running it, and asking the judge."""
