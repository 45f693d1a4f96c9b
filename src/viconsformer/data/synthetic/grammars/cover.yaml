flush_left: 0.1
close_up: 0.3
clutter: [[], [stray]]
may_lack: [phone, hours]
never_has: [author, publisher]
rules:
  noun: nơi
  board: author~ «author {person}» // title~ «title {phrase}» // [credit~ «translator {person}» dịch] // press~ «publisher Nhà xuất bản {town}»
