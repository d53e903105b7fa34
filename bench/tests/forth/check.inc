\ The language tests are lists of checks. `verdict` is 0 if all have held, or else the number of the first that has not.
variable checks  variable failed

: is? ( actual expected -- )
    1 checks +!  xor $FFFF and if  failed @ 0= if checks @ failed ! then  then ;
: are? ( actual1 actual2 expected1 expected2 -- )  rot is? is? ;
: text? ( address1 count1 address2 count2 -- )  compare 0 is? ;
: verdict ( -- x )  failed @ ;
