#include "count.h"
int count(int value) { return value < BASE ? STEP : STEP + count(value / BASE); }
