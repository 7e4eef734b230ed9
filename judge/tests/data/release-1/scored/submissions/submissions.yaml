wrong_answer/near.c: {score: 50}
