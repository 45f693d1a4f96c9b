# Book covers. The settings are explained in shop.yaml; `aspect` is width over height.
aspect: [0.62, 0.8]
flush_left: 0.14
close_up: 0.93
clutter: [[], [], [], [stray]]
may_lack: [translator, translator, translator, translator, author, author, publisher, publisher, illustrator, volume]
may_also_lack: [year, year, year, year, only_price, only_price, isbn]
never_has: [phone, address, hours, only_price, name, trade, website, road]
rules:
  noun: sách
  board: >-
    8*{top} // {authors} // [gap~] // {heading} // {middle} // {translated} // gap~ ;; gap~ // {praise} // {foot} | 3*{top}
    // {authors} // {translated} // gap~ // {heading} // {middle} // gap~ // {praise} // {foot} | 4*{top} // gap~ //
    {heading} // {middle} // gap~ // {authors} // {translated} // gap~ // {foot} | 2*{top} // {heading} // {middle} //
    {authors} // {translated} // gap~ // {praise} // {foot} | {top} // gap~ ;; gap~ // {authors} // {heading} //
    {translated} // gap~ // {foot} | {foot} // gap~ // {authors} // {heading} // {middle} // gap~ // {translated} |
    {authors} && {translated} // gap~ // {heading} // gap~ // {praise} // {foot} | {top} // gap~ // {heading} //
    {middle} // gap~ // {foot}
  top: >-
    12* | 2*blurb~ {blurb} | blurb~ «series <Tủ sách|Bộ sách> <{topic}|{poetic}>» | imprint~ {imprint} | blurb~
    {foreign_title} | imprint~ {imprint} && badge~ {badge}
  heading: >-
    12*title~ «title {title}» | 2*subtitle~ «title {lead_in} ;; title~ {subject}» | title~ «title {subject} ;; subtitle~
    {tail}» | subtitle~ {foreign_title} ;; title~ «title {title}» | title~ «title {title}» ;; subtitle~ {foreign_title}
  middle: >-
    8* | 4*subtitle~ «subtitle {subtitle}» | credit~ «genre <Tiểu thuyết|Truyện ngắn|Tản văn|Thơ|Hồi ký|Truyện dài|Tùy
    bút|Du ký>» | subtitle~ «volume <Tập|Quyển|Phần> <{1-12}|một|hai|II>» | credit~ (<Tái bản lần thứ {1-20}|Tái bản có
    sửa chữa|Sách tham khảo|Dành cho trẻ {2-6}-{7-12} tuổi>) | 2*blurb~ {blurb} | credit~ <Minh họa:|Tranh:>
    «illustrator {person}»
  praise: >-
    6* | 2*blurb~ {blurb} | blurb~ "{phrase}" ;; blurb~ - <{foreigner}|{person}|The {english} Times> | badge~ {badge} |
    blurb~ <Lời giới thiệu của {person}|{person} hiệu đính>
  authors: >-
    14*author~ «author {author}» | 3*author~ «author {author}<2* -|,| &| và> {author}» | author~ «author {author} ;;
    author~ {author} [;; author~ {author}]» | 2*author~ «author {degree} {person}» | author~ «author [{degree}] {person}
    (Chủ biên) ;; credit~ {person} - {person}» | author~ «author {person}» <(Biên soạn)|biên soạn|(Sưu tầm và tuyển
    chọn)|(Chủ biên)> | credit~ <Tác giả:|Lời:|Biên soạn:> «author {author}» | author~ «author {author}» ;; blurb~ Tác
    giả <của|cuốn sách bán chạy> {subject} | author~ «author <Nhiều tác giả|Bộ Giáo dục và Đào tạo|Nhóm {poetic}>» |
    title~ «author {foreigner}» | credit~ «author {author}»
  author: 5*{person} | 5*{foreigner}
  foreigner: >-
    6*{latin} {latin} | 2*{latin} {letter}. {latin} | {letter}. {letter}. {latin} | Dr. {latin} {latin} |
    2*{kana_start}{kana}[{kana}] {kana_start}{kana}{kana} | {syllable} {syllable} {syllable} | <Kim|Park|Lee|Choi> <Min|Ji|Hae|Soo>
    <Young|Hyun|Jin|Woo>
  kana_start: A | Ka | Ta | Shi | Mi | Mu | Ya | Yo | Na | Ha | Hi | Sa | Fu | Ke
  kana: ka | ki | ko | ta | to | shi | mi | mo | mu | ra | ro | ya | yu | na | no | ha | hi | sa | su | wa
  degree: TS. | ThS. | PGS.TS. | GS.TS. | BS. | GS. | Tiến sĩ | Thầy
  translated: >-
    10* | 7*credit~ «translator {translators}» <8*dịch|(dịch)|biên dịch|chuyển ngữ|dịch và chú giải|- dịch> | 3*credit~
    <2*Người dịch:|Dịch giả:|Biên dịch:|Dịch:|Bản dịch của|Chuyển ngữ:> «translator {translators}» | credit~
    <«translator {translators}» ;; credit~ dịch|Người dịch ;; credit~ «translator {translators}»|«translator {person}»
    dịch [-] {person} hiệu đính>
  translators: 6*{person} | 2*{given} {given} | {person}< -|,| &| và> {person} | Nhóm {english}
  foot: >-
    7*{press} | 5*imprint~ {imprint} && {press} | 2*{press} && imprint~ {imprint} | imprint~ {imprint} && imprint~
    {imprint} && {press} | imprint~ {imprint} // {press} | 2*imprint~ {imprint} | 2*
  press: >-
    8*press~ «publisher Nhà xuất bản {publisher}» | 6*press~ «publisher Nhà xuất bản ;; press~ {publisher}» | 2*press~
    «publisher NXB {publisher}» | badge~ «publisher Nhà xuất bản {publisher}»
  publisher: >-
    3*Trẻ | 2*Kim Đồng | 2*Văn Học | 2*Hội Nhà Văn | 2*Thế Giới | 2*Lao Động | Lao Động - Xã Hội | 2*Dân Trí | Hồng Đức
    | 2*Thanh Niên | Phụ Nữ [Việt Nam] | 2*Hà Nội | Công Thương | Tri Thức | Giáo Dục [Việt Nam] | Tổng Hợp <TP. Hồ Chí
    Minh|Thành Phố Hồ Chí Minh|TP.HCM> | Đại Học <Quốc Gia Hà Nội|Sư Phạm|Kinh Tế Quốc Dân> | Chính Trị Quốc Gia Sự Thật
    | Văn Hóa - <Văn Nghệ|Thông Tin> | Khoa Học <Xã Hội|và Kỹ Thuật> | Mỹ Thuật | Y Học | Tài Chính | Tôn Giáo | Thông
    Tin và Truyền Thông | {region} | {town}
  imprint: >-
    3*<{english}|{latin}|{given} {given}|{letter}{letter}>< Books|books|book| Media> | {latin} | {lucky} {lucky} |
    {poetic} | Nhà sách {lucky} {lucky} | {letter}{letter} | {english} {english}
  badge: >-
    Best seller | Sách bán chạy [nhất] | Hơn {1-9}00.000 bản đã bán | Tái bản lần {2-30} | Ấn bản <mới|đặc biệt> | Tặng
    kèm <CD|bookmark> | Giải thưởng {latin} {1990-2024}
  blurb: >-
    3*{phrase} | {subtitle} | <The New York Times|International|#1 National> Bestseller | Cuốn sách <bán chạy nhất|được
    yêu thích nhất|truyền cảm hứng> <tại Nhật Bản|mọi thời đại|năm {2000-2024}> | Đã được dịch ra {10-50} <ngôn ngữ|thứ
    tiếng> | Từ tác giả của {subject}
  foreign_title: >-
    [The] {english} [of|and the|in] <{english}|{latin}> | <How to|The Art of|The Power of>
    <Think|Living|Win|Change|Learning> [{english}]
  title: 3*{lead_in} {subject} | 2*{subject} | 2*{subject} {tail} | {being} <và|của|bên|không có> {being}
  lead_in: >-
    Bí mật của | Nghệ thuật | Giáo trình | Sức mạnh của | Cẩm nang | Hành trình | Lược sử | Kể chuyện | Đi tìm | Tuyển
    tập | {3-101} <bài học|câu chuyện|điều cần biết> về | Tự học
  subject: "{topic} | {being} | {poetic}"
  topic: >-
    Tư duy | Kinh tế học | Hạnh phúc | Tâm lý học | Lãnh đạo | Khởi nghiệp | Tiếng Anh | Toán {1-12} | Văn học | Giao
    tiếp | Đầu tư | Nuôi dạy con | Lịch sử Việt Nam | Vũ trụ | Sống đẹp
  being: >-
    <Người|Cô gái|Cậu bé|Con mèo|Ngôi nhà|Khu vườn|Dòng sông|Mùa hè|Giấc mơ|Thành phố|Bầu trời> [cuối cùng|năm ấy|cô
    đơn|bé nhỏ|màu xanh|đã mất]
  tail: >-
    cho người mới bắt đầu | trong {7-30} ngày | thời hiện đại | dành cho tuổi trẻ | từ A đến Z | ở {town} | và những
    chuyện khác
  subtitle: >-
    {phrase} | <Bí quyết|Phương pháp|Con đường|Những bài học> <chinh phục|làm chủ|khám phá|thấu hiểu> {topic} [{tail}]
