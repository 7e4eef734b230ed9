CFLAGS = -O2 -Wall

game: main.o rules.o
	$(CC) -o $@ $^
