# Dev questions that the starter should decline, by data set and picture. They are model-labelled: a model wrote them
# while looking at each photo. Never train on them, and do not copy their wordings into a grammar.
#   field:     a field that this picture lacks, though its kind often has it
#   item:      a thing that is not listed, most often one word away from one that is
#   reasoning: a comparison, a sum or a count, whose result is printed nowhere
#   pixels:    colours, people and objects
street-photos:
  000000000576.jpg:
    field:
      - Cây cầu này khánh thành hồi năm nào?
      - Qua cầu được chạy nhanh nhất bao nhiêu km/h?
      - Nhà thầu nào đã dựng cây cầu?
    reasoning:
      - Bề dài của cầu gấp mấy lần bề ngang?
    pixels:
      - Người chạy xe máy đằng xa khoác áo màu gì?
  000000000893.jpg:
    field:
      - Tối đến mấy giờ thì tiệm dọn hàng?
      - Vô mạng của tiệm thì gõ mật khẩu gì?
      - Một cốc ở đây người ta lấy bao nhiêu?
    reasoning:
      - Đếm xem ngoài sân kê mấy cái ghế nhựa?
    pixels:
      - Anh đứng ở cửa đang xem cái gì?
  000000001097.jpg:
    field:
      - Bức tranh cổ động này là của họa sĩ nào vẽ?
      - Cơ quan nào đứng ra treo tấm pa nô?
      - Buổi mít tinh sẽ họp ở hội trường nào?
    reasoning:
      - Từ mốc đó tới nay đã tròn mấy năm?
    pixels:
      - Ngôi sao phía trên được tô màu gì?
  000000001740.jpg:
    field:
      - Để xe máy một lượt thì thu mấy nghìn?
      - Hầm cho xe cao tối đa mấy mét đi qua?
      - bai xe nay may gio thi khoa cong
    reasoning:
      - Cây cột có tất cả mấy vạch đỏ?
    pixels:
      - Chiếc ô tô đậu phía xa sơn màu gì?
  000000001979.jpg:
    field:
      - Chai này để được tới ngày nào thì hỏng?
      - Mẻ này đóng chai hôm nào?
      - Muốn khiếu nại với hãng thì quay số nào?
    reasoning:
      - Trên kệ còn lại chừng mấy chai?
    pixels:
      - Nắp của cái chai đang cầm có màu gì?
  000000001984.jpg:
    field:
      - Vượt đèn ở đây thì nộp phạt hết bao nhiêu?
      - Quy định này có hiệu lực trong những giờ nào?
      - Ngã tư này nằm trong địa bàn quận nào?
    reasoning:
      - Đang có mấy người ngồi trên xe?
    pixels:
      - Chị ngồi sau xe diện áo màu gì?
  000000002614.jpg:
    field:
      - Sáng ra mấy giờ quán bắt đầu nhận khách?
      - Quán có trang mạng riêng tên gì?
      - How much does one drink cost at this place?
    reasoning:
      - Trên trần đang bật mấy bóng đèn?
    pixels:
      - Chiếc lá gắn trên bảng mang màu gì?
  000000003221.jpg:
    field:
      - Hôm nay bác sĩ nào ngồi trực?
      - Một lần khám phải đóng bao nhiêu?
      - Cần cấp cứu thì bấm máy số nào?
      - Đây là khoa của bệnh viện tên gì?
    pixels:
      - Mũi tên trên bảng được sơn bằng màu gì?
  000000003242.jpg:
    field:
      - Chủ nhật tiệm bán tới mấy giờ tối?
      - Hộp thư điện tử của công ty viết thế nào?
    item:
      - Một chén chè hạt sen ở đây tính bao nhiêu?
    reasoning:
      - Mua ba chén chè thì tổng hết bao nhiêu?
    pixels:
      - Chiếc xe dựng trước tiệm là của ai?
  000000009334.jpg:
    field:
      - Buổi trưa cửa hàng nghỉ từ mấy giờ?
      - Một chiếc xe cho con nít tầm bao nhiêu tiền?
      - Ông chủ ở đây họ tên là gì?
    reasoning:
      - Hãng nào trên bảng bán được nhiều xe nhất?
    pixels:
      - Cô người mẫu bên trái nhuộm tóc màu gì?
cover-photos:
  0001.jpg:
    field:
      - Bản in này ra lò vào năm nào?
      - Mua cuốn này ngoài hiệu hết bao nhiêu?
    reasoning:
      - Hàng rào trong tranh có mấy thanh?
    pixels:
      - Đứa nhỏ dưới gốc cây đang chơi trò gì?
  0005.webp:
    field:
      - Ai là người đã chuyển cuốn này qua tiếng ta?
      - Đây là đợt in lại lần thứ mấy?
    reasoning:
      - Đọc hết cuốn này mất chừng mấy tiếng?
    pixels:
      - Khăn trên đầu người phụ nữ có màu gì?
  0009.jpg:
    field:
      - Bản Việt ngữ là công của dịch giả nào?
      - sach nay ra mat ban doc nam nao vay
    reasoning:
      - Trên xe đạp chở mấy đứa nhỏ?
    pixels:
      - Cậu bé ngồi sau giơ vật gì lên?
  0013.jpg:
    field:
      - Giá niêm yết của quyển truyện tranh là bao nhiêu?
      - Mã ISBN của quyển này đọc thế nào?
    reasoning:
      - Quyển này dày hơn vở học sinh mấy trang?
    pixels:
      - Con chim đậu trên cành có bộ lông màu gì?
  0017.jpg:
    field:
      - Quyển này nộp lưu chiểu năm nào?
      - Lời tựa là do ai chấp bút?
    reasoning:
      - Đếm giúp có mấy món đồ chơi trên bìa?
    pixels:
      - Con vật ở giữa đang phóng cái gì?
  0021.webp:
    field:
      - In what year did this edition come out?
      - Tranh bìa là tác phẩm của họa sĩ nào?
      - Cuốn này đứng thứ mấy trong bộ?
    pixels:
      - Cái thùng làm nền có màu ra sao?
  0025.jpg:
    field:
      - Ấn bản này được in xong năm nào thế?
      - Bìa đề giá mấy chục nghìn?
    reasoning:
      - Tác giả với dịch giả thì ai lớn tuổi hơn?
    pixels:
      - Cậu nhóc đeo cái gì sau lưng?
  0029.png:
    field:
      - Người chuyển tác phẩm sang Việt văn tên gì?
      - Tác phẩm ra đời từ năm bao nhiêu?
      - Cuốn này từng đoạt giải thưởng gì?
    pixels:
      - Đôi cánh con bướm mang màu gì?
  0033.png:
    field:
      - Nhà nào đứng tên in cuốn này?
      - Bản dịch đang cầm là của ông bà nào?
      - nam phat hanh cua quyen nay la nam may
    pixels:
      - Cả tấm bìa được phủ màu gì?
  0037.webp:
    field:
      - Cuốn tiểu thuyết được ai dịch lại vậy bạn?
      - Nhà sách đang để giá cuốn này bao nhiêu?
    reasoning:
      - Truyện chia làm cả thảy mấy hồi?
    pixels:
      - Người ngồi phía sau đang ôm cái gì?
  0041.jpg:
    field:
      - Lần đầu truyện được in là năm nào?
      - Muốn đặt mua thì quay số máy nào?
    reasoning:
      - Con bạch tuộc thò ra mấy cái vòi?
    pixels:
      - Bộ đồ lặn có màu thế nào?
  0045.jpg:
    field:
      - Who put this novel into Vietnamese?
      - Đợt in này là của năm nào?
    reasoning:
      - Dưới tán cây có cả thảy mấy người?
    pixels:
      - Chàng trai đang ôm nhạc cụ gì?
  0049.png:
    field:
      - Truyện này do dịch giả nào chuyển lời?
      - Cuốn truyện tranh này in hồi năm mấy?
    reasoning:
      - Trên trời đang bay mấy con chuồn chuồn?
    pixels:
      - Cái bọc vác trên vai có màu gì?
  0053.jpg:
    field:
      - Bản này lên kệ từ năm nào?
      - Trụ sở nhà in đóng ở phố nào?
    reasoning:
      - Cả tập gồm mấy vụ án?
    pixels:
      - Ông thám tử ngậm thứ gì trên miệng?
  0057.png:
    field:
      - Phần dịch thơ là của những ai?
      - Tập thơ được ấn loát năm nào?
    reasoning:
      - Trong tập in tất cả mấy bài?
    pixels:
      - Hàng chữ phía dưới dùng mực màu gì?
receipts:
  0064.jpg:
    field:
      - Chi nhánh in phiếu này đóng ở đường nào?
      - Cần phản ánh thì quay số máy nào?
    item:
      - Phần gà rán trong phiếu bị tính bao nhiêu?
    pixels:
      - Mặt bàn bên dưới tờ giấy có màu gì?
  0160.jpg:
    field:
      - Mã thuế của tiệm gồm những số nào?
      - Khách được xếp ngồi bàn nào?
    item:
      - Ly trà khoai môn sữa bị tính mấy nghìn?
    reasoning:
      - Trong mấy ly đã gọi thì ly nào mắc hơn cả?
  0292.jpg:
    field:
      - Vào mạng ở đây phải nhập mật khẩu nào?
      - Trang mạng của nhà sách viết ra sao?
    item:
      - Cây bút bi trong phiếu tính mấy nghìn?
    pixels:
      - Người cầm tờ giấy là nam hay nữ?
  0373.jpg:
    field:
      - Hộp thư điện tử của quán viết sao?
      - Người mua trên phiếu họ tên là gì?
    item:
      - Ly bạc xỉu bị tính hết mấy nghìn?
    pixels:
      - Phiếu được in bằng mực màu gì?
  0492.jpg:
    field:
      - Tiệm sách này đóng ở con phố nào?
      - so may ban cua tiem la so nao vay
    item:
      - Ly nước ép cà rốt bị tính bao nhiêu?
    reasoning:
      - Nếu gọi gấp ba thì phải móc ví bao nhiêu?
  0534.jpg:
    field:
      - Quán thối lại cho khách mấy nghìn?
      - Phiếu này được bớt mấy phần trăm?
    item:
      - Ly sinh tố bơ trong phiếu tính bao nhiêu?
    reasoning:
      - Thứ nào trong phiếu ít tiền hơn cả?
  0622.jpg:
    field:
      - Lần này khách tích được mấy điểm thưởng?
      - Quán nhận fax qua số nào?
    item:
      - Phần bánh flan bị tính mấy nghìn?
    reasoning:
      - Chia đôi thì mỗi người góp bao nhiêu?
  0803.jpg:
    field:
      - Khách dùng bàn số mấy trong tiệm?
      - What password gets me on the wifi there?
    item:
      - Hộp tăm bông bị tính hết bao nhiêu?
    pixels:
      - Tờ phiếu đang nằm trên mặt bàn màu gì?
  0839.jpg:
    field:
      - Phần thuế giá trị gia tăng chiếm mấy nghìn?
      - Quán có trang mạng nào để xem thêm?
    item:
      - Đĩa gỏi vịt bị tính bao nhiêu?
    reasoning:
      - Bữa này món nào ngốn nhiều tiền hơn cả?
  0892.jpg:
    field:
      - Thẻ hội viên của khách mang số nào?
      - Buổi tối tiệm bán tới mấy giờ thì nghỉ?
    item:
      - Hộp cơm cá hồi bị tính mấy nghìn?
    reasoning:
      - Mã vạch phía dưới gồm mấy sọc?
  0923.jpg:
    field:
      - Khách đã chìa ra tờ bao nhiêu?
      - Mã thuế của quán ghi những số gì?
    item:
      - Ly chanh dây đá bị tính mấy nghìn?
    reasoning:
      - Tính bình quân mỗi thức uống là bao nhiêu?
  0988.jpg:
    field:
      - Rốt cuộc khách tốn hết mấy tiền?
      - Thu ngân thối lại mấy nghìn?
    item:
      - Tách cà phê đen bị tính bao nhiêu?
    pixels:
      - Ô mã vuông được in màu gì?
  1017.jpg:
    field:
      - Muốn gặp tổng đài thì quay số nào?
    item:
      - Chỗ nạc bò xay bị tính hết bao nhiêu?
      - bap cai tim tinh may nghin vay
    reasoning:
      - Trong giỏ hàng thứ gì nặng ký hơn cả?
  1052.jpg:
    field:
      - Công ty có hộp thư điện tử nào?
      - Người mua được thối lại mấy đồng?
    item:
      - Bộ sách lớp một bị tính bao nhiêu?
    pixels:
      - Mấy con số viết tay dùng bút màu gì?
  1085.jpg:
    field:
      - Tiệm đăng ký mã thuế số mấy?
    item:
      - Gói bột ngô bị tính mấy nghìn?
    reasoning:
      - Which thing on this bill cost the least?
    pixels:
      - Tấm chăn lót phía dưới có màu gì?
menus:
  076.jpg:
    field:
      - Tiệm trà này đóng ở con đường nào?
    item:
      - Thêm pudding dâu thì tính mấy nghìn?
      - Trân châu trắng người ta lấy bao nhiêu?
    reasoning:
      - Loại nào ít tiền hơn cả?
  376.jpg:
    field:
      - Muốn tới ăn tại chỗ thì tìm số nhà nào?
    item:
      - Gà viên chiên tính mấy nghìn một xiên?
      - xuc xich y thi tinh sao shop
    reasoning:
      - Lấy cả ba combo thì cộng lại ra bao nhiêu?
  477.jpg:
    field:
      - Giữ bàn trước thì quay số nào?
    item:
      - Niêu cá rô kho tộ người ta lấy bao nhiêu?
      - Cá hồi sốt cà chua tính mấy nghìn?
    reasoning:
      - Đếm xem quán nấu mấy kiểu cá?
  542.jpg:
    field:
      - Nhà hàng này lấy bảng hiệu là gì?
    item:
      - Đĩa bắp xào bơ tính mấy nghìn?
      - Khoai lang chiên người ta lấy bao nhiêu?
    reasoning:
      - Đĩa nào mắc tiền hơn hết thảy?
  544.jpg:
    field:
      - Bếp nhận gọi món tới mấy giờ đêm?
    item:
      - Đĩa xôi gà tính mấy nghìn?
      - Trứng vịt lộn người ta lấy bao nhiêu?
    pixels:
      - Dải tiêu đề được tô nền màu gì?
  666.jpg:
    field:
      - Ngồi đây muốn vào mạng thì gõ mật khẩu nào?
    item:
      - Lon bia Heineken tính mấy nghìn?
      - Thứ gì trong bảng được đề đúng 70K?
    reasoning:
      - Hai loại bia chênh nhau mấy nghìn?
  716.jpg:
    field:
      - Nhà hàng này đóng trên phố nào?
    item:
      - Đĩa trâu xào khế tính bao nhiêu?
      - Dê sốt tiêu đen người ta lấy mấy trăm?
    reasoning:
      - Bên trâu với bên bò thì bên nào nhiều món hơn?
  718.jpg:
    field:
      - Muốn giữ chỗ thì bấm máy số nào?
    item:
      - Vịt quay mật ong tính mấy trăm một con?
      - What do they charge for gà rang me?
    pixels:
      - Cái nồi ở tấm hình dưới cùng màu gì?
  720.jpg:
    field:
      - Đi đông người thì được bớt mấy phần trăm?
    item:
      - Đĩa ba chỉ luộc tính mấy trăm?
      - Cháo vịt đỗ xanh người ta lấy bao nhiêu?
    reasoning:
      - Cả trang này kê ra mấy món?
  769.jpg:
    field:
      - Quán chay này nằm trong hẻm nào?
    item:
      - Tô bún ốc tính mấy nghìn?
      - banh cuon trung thi lay bao nhieu day
    reasoning:
      - Ít tiền nhất thì nên kêu món nào?
  771.jpg:
    field:
      - Kêu giao tận nhà thì quay số nào?
    item:
      - Tô canh rau má tính mấy nghìn?
      - Thứ gì được đề đúng 65.000đ?
    pixels:
      - Cái huy hiệu tròn bên trái tô màu gì?
  791.jpg:
    field:
      - Sáng sớm mấy giờ quán bắt đầu pha?
    item:
      - Ly cà phê trứng tính mấy nghìn?
    reasoning:
      - Which drink here would set me back the most?
    pixels:
      - Cái tách phía dưới bằng sứ màu gì?
  815.jpg:
    field:
      - Hộp thư điện tử của tiệm viết thế nào?
    item:
      - Một cây chả cá tính bao nhiêu?
      - Nem chua rán người ta lấy mấy nghìn?
    reasoning:
      - Lấy mỗi thứ một ký thì cộng lại ra bao nhiêu?
  837.jpg:
    field:
      - Cuối tuần nhà hàng đón khách tới mấy giờ khuya?
    item:
      - Nồi lẩu cá hồi kiểu Thái tính mấy trăm?
      - Lẩu gà lá giang người ta lấy bao nhiêu?
    reasoning:
      - Nồi nào nặng tiền hơn hết?
