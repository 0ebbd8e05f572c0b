"""Grade submissions with the checks that the students had."""
