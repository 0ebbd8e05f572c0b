"""Masters, hand-outs, updates and progress."""
