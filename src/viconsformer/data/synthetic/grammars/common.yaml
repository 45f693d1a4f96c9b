# Rules for every kind of picture. The notation is explained in grammar.py and markup.py.
surname: >-
  6*Nguyễn | 3*Trần | 3*Lê | 2*Phạm | Hoàng | Huỳnh | Phan | Vũ | Võ | Đặng | Bùi | Đỗ | Hồ | Ngô | Dương | Lý | Đinh |
  Trịnh | Đoàn | Lâm | Mai | Trương | Cao | Tạ | Lưu | Châu | Tô | Hà | Đào | Vương | Phùng | Quách | Thái | Kiều
given: >-
  An | Anh | Ánh | Bảo | Bích | Bình | Châu | Chi | Chiến | Cúc | Cường | Diệp | Diệu | Dung | Dũng | Duy | Duyên | Đào |
  Đạt | Điệp | Đông | Đức | Giang | Hà | Hải | Hạnh | Hằng | Hân | Hậu | Hiền | Hiếu | Hoa | Hòa | Hoài | Hoàng | Hồng |
  Huệ | Hùng | Huy | Huyền | Hưng | Hương | Hường | Khang | Khánh | Khoa | Khôi | Kiên | Kiệt | Kim | Lan | Lâm | Liên |
  Linh | Loan | Long | Lộc | Luân | Ly | Mai | Mạnh | Minh | My | Mỹ | Nam | Nga | Ngân | Nghĩa | Ngọc | Nguyên | Nguyệt |
  Nhân | Nhật | Nhi | Nhung | Oanh | Phong | Phú | Phúc | Phương | Phượng | Quang | Quân | Quốc | Quý | Quyên | Quỳnh |
  Sang | Sơn | Tài | Tâm | Tân | Thạch | Thanh | Thành | Thảo | Thắng | Thiện | Thịnh | Thu | Thuận | Thúy | Thủy | Thư |
  Tiến | Toàn | Trang | Trâm | Trí | Trinh | Trúc | Trung | Tú | Tuấn | Tùng | Tuyết | Uyên | Vân | Việt | Vinh | Vũ |
  Vy | Xuân | Yến
lucky: >-
  An | Á | Bảo | Cát | Đại | Đạt | Đông | Đức | Gia | Hưng | Hòa | Khang | Kim | Lộc | Long | Lợi | Minh | Mỹ | Nam | Phát |
  Phú | Phúc | Phước | Quang | Tài | Tân | Tấn | Thái | Thành | Thiên | Thịnh | Thuận | Tín | Trường | Vạn | Việt | Vĩnh
syllable: "{given} | {lucky} | {onset}{rhyme}"
onset: B | Ch | D | Đ | H | Kh | L | M | N | Nh | Ph | R | S | T | Th | Tr | V | X
rhyme: >-
  a | á | ạc | ài | ải | am | àn | ảng | ánh | ào | ạt | àu | ắc | ăng | ặt | ấm | ần | ập | ất | ầu | ây | è | em | én | ẹo |
  ế | ền | ệt | ì | ích | iềm | iễn | iếp | iều | ịnh | ò | óc | ỏi | òn | ọng | ố | ộc | ồi | ốt | ơ | ới | ợp | ù | ục | ùi |
  úng | uồn | uổi | ừa | ực | ừng | ước | ười | ường | ượu | oài | oán | uyền
person: 3*{surname} {given} {given} | 2*{surname} <Văn|Thị|Hữu|Đình|Công> {given} | {surname} Thị {given} {given} | {surname} {given} | 2*{given} {given}
latin: "{latin_start}{latin_end} | {latin_start}{latin_middle}{latin_end}"
latin_start: >-
  Al | Ar | Bel | Bran | Car | Cl | Dan | Dor | Ed | Fl | Fr | Gar | Gr | Hal | Har | Jen | Jor | Kel | Kir | Lan | Lum | Mar |
  Mil | Nov | Ol | Par | Pet | Ros | Rob | Sam | Sch | St | Tom | Val | Vin | Wal | Wh | Win | Zen
latin_middle: a | e | i | o | al | er | in | ov | am | ing | en | ut
latin_end: a | o | ia | er | on | ex | ey | is | us | ico | ina | ann | ell | ett | son | ova | ards | ard | ix | ino
letter: A | B | C | D | E | G | H | K | L | M | N | P | Q | S | T | V | X
english: >-
  Sun | Star | Moon | Green | Blue | Golden | Happy | Lucky | Royal | King | Queen | Little | Sweet | Smart | Mega | Eco | Sky |
  Ocean | Lotus | Bamboo | Rose | Daisy | Mimi | Coco | Bee | Panda | Tiger | Saigon | Hanoi | Viet | Asia | Tokyo | Seoul |
  Paris | City | Urban | Fresh | Nice | Top | New | Luna | Ruby | Diamond | Sunny | Cherry | Moka | Bon
poetic: >-
  Hoa Sen | Sao Mai | Bình Minh | Hoàng Hôn | Ánh Dương | Quê Hương | Phố Cổ | Phố Núi | Sông Xanh | Biển Đông | Cây Bàng |
  Cây Me | Gốc Đa | Hương Quê | Làng Tre | Mộc | Gió | Nắng Mới | Mây Trắng | Sen Hồng | Hướng Dương | Họa Mi | Tuổi Thơ |
  Đồng Xanh | Rạng Đông | Thống Nhất | Hòa Bình | Hữu Nghị | Bốn Mùa | Ngày Mới | Nhà Mình | Xưa | Miền Tây | Đất Việt
business: >-
  8*{given} {given} | 5*{lucky} {lucky} | 2*{lucky} {lucky} {lucky} | 2*{syllable} {syllable} | 2*{given} | 3*{poetic} |
  2*<Cô|Bà|Chú|Dì|Ông|Anh|Chị|Út|Mẹ> <{given}|Hai|Ba|Tư|Năm|Sáu|Bảy|Tám|Chín> | {given} <Béo|Mập|Còi|Già|Xù|Nhỏ> |
  {given} {given} {1-9} | <{given}|{english}> {10-99} | 2*{latin} | 2*{english} {english} | {letter}{letter}{letter} |
  <{english}|{given}|{latin}> <House|Shop|Store|Mart|Home|Garden|Plus|Corner|Center> | {given} <&|-> {given} | {given} {town}
brand: >-
  3*{latin} | {english}<tech|max|co|com|pro|pay> | {letter}{letter}{letter} | Pepsi | Coca-Cola | Tiger | Samsung | OPPO | Honda |
  Yamaha | Castrol | Viettel | MobiFone | Vinaphone | Panasonic | Dulux | Vinamilk | Sony | LG | Aquafina | Daikin | Toshiba

town: >-
  Hà Nội | Đà Nẵng | Hải Phòng | Cần Thơ | Huế | Nha Trang | Đà Lạt | Vũng Tàu | Biên Hòa | Quy Nhơn | Vinh | Hạ Long | Hội An |
  Mỹ Tho | Long Xuyên | Rạch Giá | Phan Thiết | Buôn Ma Thuột | Pleiku | Nam Định | Thái Nguyên | Việt Trì | Tam Kỳ | Tuy Hòa |
  Thủ Dầu Một | Sa Đéc | Châu Đốc | Bảo Lộc | Đồng Hới | Sa Pa | Móng Cái | Sài Gòn
region: >-
  An Giang | Bắc Giang | Bắc Ninh | Bến Tre | Bình Dương | Bình Định | Bình Phước | Bình Thuận | Cà Mau | Cao Bằng | Đắk Lắk |
  Đồng Nai | Đồng Tháp | Gia Lai | Hà Giang | Hà Nam | Hà Tĩnh | Hải Dương | Hậu Giang | Hưng Yên | Khánh Hòa | Kiên Giang |
  Kon Tum | Lạng Sơn | Lào Cai | Lâm Đồng | Long An | Nghệ An | Ninh Bình | Phú Thọ | Phú Yên | Quảng Nam | Quảng Ngãi |
  Quảng Ninh | Quảng Trị | Sóc Trăng | Sơn La | Tây Ninh | Thái Bình | Thanh Hóa | Tiền Giang | Trà Vinh | Vĩnh Long | Yên Bái
locality: "3*{lucky} {lucky} | <Tân|Bình|Phú|An|Long|Hòa|Yên|Xuân|Mỹ|Thạnh|Cẩm|Hiệp> {syllable} | {lucky} {lucky} <Đông|Tây|Nam|Bắc|A|B>"
quarter: >-
  Ba Đình | Hoàn Kiếm | Đống Đa | Cầu Giấy | Thanh Xuân | Hà Đông | Long Biên | Tây Hồ | Hoàng Mai | Gò Vấp | Tân Bình | Tân Phú |
  Bình Thạnh | Phú Nhuận | Bình Tân | Thủ Đức | Hóc Môn | Nhà Bè | Hải Châu | Sơn Trà | Thanh Khê | Ninh Kiều | 6*{locality}
road: >-
  14*{person} | 3*{locality} | Lê Lợi | Lê Duẩn | Nguyễn Trãi | Nguyễn Huệ | Trần Hưng Đạo | Trần Phú | Hai Bà Trưng | Bà Triệu |
  Lý Thường Kiệt | Quang Trung | Hùng Vương | Điện Biên Phủ | Cách Mạng Tháng <8|Tám> | Phan Đình Phùng | Ngô Quyền | Bạch Đằng |
  Nguyễn Thị Minh Khai | Xô Viết Nghệ Tĩnh | Nam Kỳ Khởi Nghĩa | Lạc Long Quân | Âu Cơ | Giải Phóng | Trường Chinh | Cộng Hòa |
  2*Hàng <Bạc|Bông|Đào|Gai|Mã|Buồm|Than|Trống|Cót> | <30/4|3/2|2/9|3 Tháng 2> | <Quốc lộ|Tỉnh lộ|QL|Hương lộ> {1-60}
house: 8*{1-399} | 2*{400-1500} | 2*{1-299}<A|B|C|D| Bis> | 3*{1-499}/{1-60} | {1-299}/{1-40}/{1-20} | {1-98}<-| - >{2-99}
at_street: >-
  8*<4*|Số >«house_number {house}» <6*|Đường |Phố |đường |Đ. >«street {road}» |
  [Số ]«house_number {1-99}»[,] <Ngõ|ngõ|Hẻm|Kiệt> {1-400} «street {road}» |
  <Lô {letter}{1-30}|Kiốt {1-90}|Tổ {1-30}|Km {1-90}>{=comma} <KDC|KCN|Chợ|Khu phố|KP.|Ấp|Thôn> {locality}
at_ward: 3*«ward <P.|P. |Phường |P>{1-16}» | 4*«ward <P. |P.|Phường ||Xã |TT. >{locality}»
at_district: 3*«district <Q.|Q. |Quận |Q>{1-12}» | 5*«district <Q. |Q.|Quận |||H. |Huyện |TX. >{quarter}»
at_province: >-
  4*«province <TP.HCM|TP. HCM|Tp.HCM|TPHCM|HCM|TP. Hồ Chí Minh>» | 2*«province <Hà Nội|HN|TP. Hà Nội>» |
  3*«province <TP. |TP.|Tp. |Thành phố |>{town}» | 3*«province <||Tỉnh |T. >{region}»
comma: "5*, | 3* - | "
address: >-
  3*{at_street} | 3*{at_street}{=comma} {at_ward}{=comma} {at_district} | 2*{at_street}{=comma} {at_province} |
  3*{at_street}{=comma} {at_ward}{=comma} {at_district}{=comma} {at_province} | {at_street}{=comma} {at_district} |
  2*{at_street}{=comma} {at_district}{=comma} {at_province} | 2*{at_street}{=comma} {at_ward}{=comma} {at_province}
address_line: "<4*ĐC:|2*Đ/c:|Đ/C:|3*Địa chỉ:|Đc:|Add:|ĐC :|Đ.C:|10*> «address {address}»"

prefix: <5*09|2*03|08|07>{10-99}
mobile: >-
  4*{prefix} {000-999} {000-999} | 4*{prefix}.{000-999}.{000-999} | 2*{prefix}{000000-999999} | {prefix} {000000-999999} |
  {prefix}.{00-99}.{00-99}.{00-99} | {prefix} {00-99} {00-99} {00-99} | 09{0-8} {000-999} {0000-9999} | 09{0-8}.{000-999}.{0000-9999}
landline: >-
  (02<4|8>) 3{000-999} {0000-9999} | 02<4|8>.3{000-999}.{0000-9999} | 02{03-99} 3{000-999} {000-999} | 02{03-99}.3{000000-999999} |
  (0<4|8>) 3{0000000-9999999} | 3{0-9}.{000-999}.{000-999} | <1900|1800>< |.|>{1000-9999} | 1900 {10-99} {10-99} {10-99} |
  +84 9{00-99} {000-999} {000-999} | (02{03-99}) 3{00-99} {0000-9999}
phone: 7*{=mobile} | 3*{landline} | 2*{=mobile} <4*-|/|> {=mobile} | {landline} - {=mobile}
phone_label: "8*ĐT: | 3*Hotline: | 2*Tel: | 2*SĐT: | 2*Điện thoại: | DĐ: | Zalo: | ĐT/Zalo: | LH: | Liên hệ: | ĐT : | Đt: | ĐT. | Phone: | Hotline | 5*"
phone_line: "{phone_label} «phone {phone}» <14*|(<Anh|Chị|A.|Mr.|Ms.|Cô> {given})>"
clock: "{5-10}h{=dash}{16-23}h | {5-9}h<00|30>{=dash}{17-23}h<00|30> | {05-10}:<00|30>{=dash}{17-23}:<00|30> | {6-10}<AM|am|:00 AM> - {5-11}<PM|pm|:00 PM> | {5-9} giờ đến {16-22} giờ"
dash: <3* - |-| đến >
hours_line: >-
  8*<Giờ mở cửa:|Mở cửa:|Mở cửa từ|Giờ làm việc:|Open:|OPEN|Phục vụ từ|Thời gian:|Giờ hoạt động:|Bán từ|> «hours {clock}» <4*|hàng ngày|mỗi ngày|(T2 - CN)> |
  <Mở cửa|Phục vụ|Open> «hours <24/24|24/7|24h>» | [Giờ làm việc:] «hours Sáng[:] {6-8}h - 11h30 Chiều[:] 13h30 - {17-20}h»
handle_part: an | minh | hoa | viet | phat | long | thanh | sai | gon | nam | shop | xanh | gia | kim | tan | sao | mai | duc | phu | home | nha | tin
handle: "{handle_part}{handle_part}[{handle_part}]"
website_line: "<2*Website:|Web:|3*> «website [www.]{handle}<.vn|.com|.com.vn|.net>»"
email_line: "<3*Email:|E-mail:|Mail:|> «email <{handle}[{1-99}]@gmail.com|info@{handle}.vn|{handle}@yahoo.com>»"
date: "3*{01-28}/{01-12}/{2010-2029} | {1-28}-{1-12}-{2010-2029} | {01-28}.{01-12}.{2015-2029} | {1-28} tháng {1-12} năm {2005-2029}"
price: >-
  4*{5-99}.000 | 4*{5-99}.000đ | 4*{5-99}k | 3*{10-250}K | {10-450}.000 đ | {10-450}.000 <VNĐ|VND|đồng> | {10-199},000 | {10-95} |
  {10-95} <ngàn|nghìn> | {10-250}.<000|500|900>đ/<kg|phần|cái|ly|hộp> | {10-45}k - {50-95}k
phrase: "{virtue} - {virtue} | {virtue} - {virtue} - {virtue} | <Vì|Cho|Cùng|Hướng tới> {ideal} | <Nâng tầm|Đồng hành cùng|Chăm sóc|Kết nối|Xây dựng|Gìn giữ> {ideal}"
virtue: Uy tín | Chất lượng | Tận tâm | Giá rẻ | Nhanh chóng | An toàn | Chuyên nghiệp | Hiệu quả | Ngon | Sạch | Bền | Đẹp | Tiện lợi | Chu đáo | Văn minh
ideal: >-
  sức khỏe cộng đồng | cuộc sống xanh | gia đình Việt | tương lai tươi sáng | vẻ đẹp của bạn | mọi nhà | hương vị quê nhà |
  ngôi nhà của bạn | niềm tin khách hàng | một ngày vui | giá trị bền vững | thế hệ mai sau | nụ cười của bạn | bữa cơm ngon
