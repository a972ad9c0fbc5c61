//! Study files, the controller that runs them, and the log format.
