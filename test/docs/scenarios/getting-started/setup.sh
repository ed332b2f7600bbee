# The page starts in an empty folder, and writes the skill itself.
