"""The parts of the template variables: people, figures, attendance, votes and elections."""
