"""Reviews, practice, Today's hands and the Skill board."""
