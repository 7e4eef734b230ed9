problem_format_version: 2025-09
name: Peaceful rooks
uuid: 5f0c3a52-8f3e-4c1b-9d57-1b6e0a7c2d94
source: rookjudge
limits:
  memory: 256
