int count(int value);
