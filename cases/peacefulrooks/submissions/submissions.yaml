wrong_answer/first_free_column.c:
  sample: {permitted: [AC]}
  message: there is a placing
