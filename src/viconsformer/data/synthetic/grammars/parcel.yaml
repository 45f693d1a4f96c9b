flush_left: 0.1
close_up: 0.3
clutter: [[], [stray]]
may_lack: [phone, hours]
never_has: [author, publisher]
rules:
  noun: nơi
  board: Từ «sender {person}» // Đến «recipient {person}»
