//! Requests, reports and permalinks: what Faultline's engine and its hosts exchange.
