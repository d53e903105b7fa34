\ Memory and strings.
\ expect: 0
include check.inc
create numbers 10 , 20 , 30 ,   here numbers - 1 cells / constant #numbers
create buffer 16 chars allot
create greeting  5 c, char h c, char e c, char l c, char l c, char o c,
create node3 0 , 3 ,   create node2 node3 , 2 ,   create node1 node2 , 1 ,
numbers cell+ constant middle
s" kept" 2constant kept
2variable pair

: cells-and-pointers
    #numbers 3 is?   middle @ 20 is?   -21 middle +! numbers 1 cells + @ -1 is?
    7 middle !@ -1 is?   middle @ 7 is?   20 middle !
    1 2 pair 2!  pair @ 2 is?  pair 2@ 1 2 are?
    0 node1 begin ?dup while dup cell+ @ rot 10 * + swap @ repeat 123 is?
    here 5 , here over - 1 cells is? @ 5 is? ;

: strings
    greeting count s" hello" text?   c" abc" count s" abc" text?   kept s" kept" text?
    s\" a\tb\x41\"\\" nip 6 is?   s\" \x41\n" drop dup c@ 65 is? char+ c@ 10 is?
    buffer 6 [char] - fill   s" abc" buffer 1+ swap move   buffer 6 s" -abc--" text?
    buffer 1+ buffer 2 + 3 move   buffer 6 s" -aabc-" text?
    buffer 2 + buffer 3 move   buffer 6 s" abcbc-" text?
    buffer buffer 1+ 3 cmove   buffer 6 s" aaaac-" text?
    buffer 0 erase   buffer 4 + 2 blank   buffer 6 -trailing nip 4 is?
    200 pad c!  pad c@ 200 is?
    s" abc" s" abd" compare -1 is?   s" abc" s" ab" compare 1 is?   s" " s" a" compare -1 is?
    s" hello" s" ll" search true is? s" llo" text?   s" hello" s" x" search false is? nip 5 is? ;

: main  cells-and-pointers strings verdict ;
