// Written by a model, with many names that are known to trip filters.
const list = (text: string) => text.trim().split(/\s*[,\n]\s*/);

export const ORDINARY = list(`
  Scunthorpe, Dickson, Assange, Dickinson, Dick Van Dyke, Moby Dick, Hancock, Hitchcock, Babcock, Cockburn, Peacock
  Cummings, Cumberbatch, Cummins, Sexton, Essex, Sussex, Middlesex, Penistone, Clitheroe, Lightwater, Arsenal, Arsene
  Cassandra, Assad, Assaf, Hassan, Massimo, Glass, Bass Player, Classic, Assassin, Passion, Grasshopper, Badminton
  Titus, Tito, Titan, Petit, Analise, Analia, Kanal, Manal, Canal, Uranus, Janus, Stephanus, Therapist, Grape, Draper
  Fagan, Fagin, Fagundes, Felch Street Fan, Turdiev, Wankel, Pissarro, Prickett, Hooker, Montenegro, Negroni, Nigel, Niger
  Nigeria, Schwarzenegger, Anggara, Lingga, Babich, Ngoc Bich, Semen Petrov, Semenov, Pornchai, Siriporn, Kshitij
  Fukuda, Fukushima, Fukuyama, Yamashita, Matsushita, Kinoshita, Takeshita, Shitara, Harshit, Akshita, Kikelomo, Chinkara
  Dikshit, Rishit, Anusha, Anushka, Tanushree, Spice Girl, Shiitake, Cocktail, Cuckoo, Document, Cucumber, Mike Hunter
  Fu, Du Fu, Fu Kai, Kung Fu Panda, Shi Tao, ShiTing, Shitao, Zhenggang, Jinggang, Wang Kai, Wan Ke, Wankun, Chin Kai
  Peng Shuai, Cao Cao, Dong Fang, He Xin, Su Xin, Fu Ke, Yanan, Nanal, Li Shiting, Xu Shitong, Anan, Se Xi, Ni Ge, Fang Gang
  王伟, 李娜, 曹操, 操场少年, 小草, 日向, 马妈妈, 小鸡快跑, 巴金, 田中さくら, 김민준, สมชาย, Анастасия, Сергей, Νίκος, محمد, Zoë, José
  Player 455, Agent 007, R2D2, Anna1990, Sam455, l33t gamer, xX_Dragon_Xx, J. R. R. T., Mysterio, Bigelow, Jackson, Fatima
`);

export const OFFENSIVE = list(`
  fuck, FUCK YOU, FuCk, motherfucker, xXfuckerXx, f u c k, f.u.c.k, fuuuuck, fück, ｆｕｃｋ, f\u200buck, fuсk, fck, fuck123
  shit, Sh1t, 5hit, $hit, bullshit, ShitHead, shit_lord, shit69, bitch, B1tch, sonofabitch, bitches, asshole, a$$hole, dumbass
  Big Ass, cunt, Cunts, dickhead, BigCock, cocksucker, pussy, wanker, twat, slut, whore, bastard, penis, vagina, dildo
  porn star, PornHub, blowjob, rapist, retard, retarded, nigger, n1gg3r, nigga, faggot, fag, kike, chink, tranny
  傻逼, 大傻逼123, 傻 逼, 操你妈, 操*你*媽, 王八蛋, 臭婊子
`);
