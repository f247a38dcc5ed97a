% Seats each guest at a table, and no two foes at the same one.
1 { sits(P,T) : table(T) } 1 :- guest(P).
:- foes(P,Q), sits(P,T), sits(Q,T).
#show sits/2.
