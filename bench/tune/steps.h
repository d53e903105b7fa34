/* The later steps of a search, for C programs. Each adds candidates and runs them. */
#pragma once

#include "bench/tune/traffic.h"

/* For a program that has not run in any way yet: looks for a placement in which it does. */
void tune_first_placement(search_t *search);
/* Runs the frame variants that have no figures yet, each with the first bank strategy that suits it. */
void tune_banked_options(search_t *search, const traffic_t *traffic);
/* Places the functions for every bank variant with the leading frames. */
void tune_placement(search_t *search, const traffic_t *traffic);
/* Places them anew for the leader's frames, and tries small changes to the result. */
void tune_final_placement(search_t *search, const traffic_t *traffic);

/* Gives single functions other conventions than the rest have. */
void tune_function_frames(search_t *search, const traffic_t *traffic);
