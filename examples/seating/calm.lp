guest(1..2). table(a;b).
foes(1,2).
