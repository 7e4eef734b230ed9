int sum(
