//! Faultline's techniques, and the function that answers a request.
