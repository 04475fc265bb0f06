"""The umpire's announcements, and the page of the club's own rules and story. None of it is game state."""
