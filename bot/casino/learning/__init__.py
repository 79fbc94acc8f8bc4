"""Reviews, practice and the Skill board."""
