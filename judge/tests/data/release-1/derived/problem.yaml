name: Half
validator_flags: float_tolerance 1e-3
limits: {time_multiplier: 2}
