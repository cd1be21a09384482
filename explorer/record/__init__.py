"""A game's record, and a rule set as a designer keeps it: the timeline, files and the rulebook."""
