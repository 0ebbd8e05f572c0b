"""From a class's download to marks, and back to the students.

Where to start:     grade, hand_back, check_work, nbgrader
Whose files:        layouts, submissions, work, sources
What counts:        scheme, rules
Running markers:    marking, process, clock, reaper, job
Inside a marker:    marker, collect, statements, kernel, answers, lacks
The marks:          results, record, final, grades, regrade
Going back:         pages, feedback_zip, gradebook, roster, transfer
Plumbing:           tables, text, telling
"""
