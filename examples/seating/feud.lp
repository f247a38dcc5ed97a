guest(1..4). table(a;b).
foes(1,2). foes(2,3).
foes(1,3). foes(3,4).
