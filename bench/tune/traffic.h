/* A C program's calls: which are written, and how often each is made. No strategy changes either. */
#pragma once

#include "bench/tune/search.h"

typedef struct {
    uint32_t caller, callee; /* among the program's functions */
    bool through_pointer;    /* then the caller stands as main, since a pointer leads to the common area */
    uint32_t sites;
    uint64_t calls;
} traffic_edge_t;

typedef struct {
    VECTOR(traffic_edge_t) edges;
    uint64_t *calls; /* of each function */
} traffic_t;

/* The calls are counted in a candidate that ran. While there is none, each site counts as one call. */
traffic_t traffic_measure(const search_t *search);
