"""Finding each student's bot in what a teacher has: a folder, or a course site's download."""
