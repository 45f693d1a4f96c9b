flush_left: 0.1
close_up: 0.1
clutter: [[], [stray], [stray, stray, stray], [shop], [shop, stray], [shop, shop, stray], [notice, stray], [street, stray]]
may_lack: [phone, phone, phone, address, address, address, hours, hours, website, email, price, trade, discount, owner, facebook, wifi, founded]
never_has: [title, author, author, publisher, translator]
rules:
  noun: cửa hàng
  board: mid~ «trade {trade}» // huge~ «name {business}» // [{address_line}] // [{phone_line}] // [{hours_line}]
  trade: Tạp hóa | Nhà thuốc | Cà phê | Sửa xe | Phở bò | Điện nước | Cơm tấm
