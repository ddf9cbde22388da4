//! Layout and SVG for the graphs in Faultline's reports.
