/* Gives a student's files the names that they had on the student's machine. */
#pragma once

#include "judge/class/upload.h"

/* Undoes Canvas's suffixes and upper-case endings, keeps one file of each path, and unwraps a lone
 * top folder. Each doubtful step leaves a note. */
void restore_names(struct upload *upload);

/* Then adds the data files, where the sources would find them. Of two that clash, the newer stays.
 */
void restore_data(struct upload *upload);

/* Then adds a project's folders that would be missing, by names that end in a slash. */
void restore_folders(struct upload *upload);
