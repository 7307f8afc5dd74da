//! Open-world driving.
