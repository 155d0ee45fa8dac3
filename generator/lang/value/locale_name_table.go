package value

// forms holds the full names and the short ones, each parted by bars.
type forms struct{ full, short string }

// calendarNames lists months from January, and days from Monday.
type calendarNames struct {
	months, days forms
	// alone is set where a month that stands by itself has other names, and halves where those of a day are not AM and PM.
	alone  forms
	halves string
}

// namesByLocale holds Java's own names, which Kettle's start scripts choose over Unicode's. A country is listed only where it
// differs from its language.
var namesByLocale = map[string]calendarNames{
	"en": {
		months: forms{
			"January|February|March|April|May|June|July|August|September|October|November|December",
			"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec",
		},
		days: forms{
			"Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday",
			"Mon|Tue|Wed|Thu|Fri|Sat|Sun",
		},
	},
	"de": {
		months: forms{
			"Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember",
			"Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez",
		},
		days: forms{
			"Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag|Sonntag",
			"Mo|Di|Mi|Do|Fr|Sa|So",
		},
	},
	"de_AT": {
		months: forms{
			"Jänner|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember",
			"Jän|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez",
		},
		days: forms{
			"Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag|Sonntag",
			"Mo|Di|Mi|Do|Fr|Sa|So",
		},
	},
	"fr": {
		months: forms{
			"janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre",
			"janv.|févr.|mars|avr.|mai|juin|juil.|août|sept.|oct.|nov.|déc.",
		},
		days: forms{
			"lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche",
			"lun.|mar.|mer.|jeu.|ven.|sam.|dim.",
		},
	},
	"it": {
		months: forms{
			"gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|novembre|dicembre",
			"gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic",
		},
		alone: forms{
			"Gennaio|Febbraio|Marzo|Aprile|Maggio|Giugno|Luglio|Agosto|Settembre|Ottobre|Novembre|Dicembre",
			"gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic",
		},
		days: forms{
			"lunedì|martedì|mercoledì|giovedì|venerdì|sabato|domenica",
			"lun|mar|mer|gio|ven|sab|dom",
		},
	},
	"nl": {
		months: forms{
			"januari|februari|maart|april|mei|juni|juli|augustus|september|oktober|november|december",
			"jan|feb|mrt|apr|mei|jun|jul|aug|sep|okt|nov|dec",
		},
		days: forms{
			"maandag|dinsdag|woensdag|donderdag|vrijdag|zaterdag|zondag",
			"ma|di|wo|do|vr|za|zo",
		},
	},
	"es": {
		months: forms{
			"enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre",
			"ene|feb|mar|abr|may|jun|jul|ago|sep|oct|nov|dic",
		},
		days: forms{
			"lunes|martes|miércoles|jueves|viernes|sábado|domingo",
			"lun|mar|mié|jue|vie|sáb|dom",
		},
	},
	"es_US": {
		months: forms{
			"enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre",
			"ene|feb|mar|abr|may|jun|jul|ago|sep|oct|nov|dic",
		},
		days: forms{
			"lunes|martes|miércoles|jueves|viernes|sábado|domingo",
			"lun|mar|mié|jue|vie|sáb|dom",
		},
		halves: "a.m.|p.m.",
	},
	"pt": {
		months: forms{
			"Janeiro|Fevereiro|Março|Abril|Maio|Junho|Julho|Agosto|Setembro|Outubro|Novembro|Dezembro",
			"jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez",
		},
		days: forms{
			"Segunda-feira|Terça-feira|Quarta-feira|Quinta-feira|Sexta-feira|Sábado|Domingo",
			"Seg|Ter|Qua|Qui|Sex|Sáb|Dom",
		},
	},
	"ca": {
		months: forms{
			"de gener|de febrer|de març|d’abril|de maig|de juny|de juliol|d’agost|de setembre|d’octubre|de novembre|de desembre",
			"de gen.|de febr.|de març|d’abr.|de maig|de juny|de jul.|d’ag.|de set.|d’oct.|de nov.|de des.",
		},
		alone: forms{
			"gener|febrer|març|abril|maig|juny|juliol|agost|setembre|octubre|novembre|desembre",
			"gen.|feb.|març|abr.|maig|juny|jul.|ag.|set.|oct.|nov.|des.",
		},
		days: forms{
			"dilluns|dimarts|dimecres|dijous|divendres|dissabte|diumenge",
			"dl.|dt.|dc.|dj.|dv.|ds.|dg.",
		},
	},
	"cs": {
		months: forms{
			"ledna|února|března|dubna|května|června|července|srpna|září|října|listopadu|prosince",
			"Led|Úno|Bře|Dub|Kvě|Čer|Čvc|Srp|Zář|Říj|Lis|Pro",
		},
		alone: forms{
			"leden|únor|březen|duben|květen|červen|červenec|srpen|září|říjen|listopad|prosinec",
			"I|II|III|IV|V|VI|VII|VIII|IX|X|XI|XII",
		},
		days: forms{
			"Pondělí|Úterý|Středa|Čtvrtek|Pátek|Sobota|Neděle",
			"Po|Út|St|Čt|Pá|So|Ne",
		},
		halves: "dop.|odp.",
	},
	"da": {
		months: forms{
			"januar|februar|marts|april|maj|juni|juli|august|september|oktober|november|december",
			"jan.|feb.|mar.|apr.|maj|jun.|jul.|aug.|sep.|okt.|nov.|dec.",
		},
		alone: forms{
			"januar|februar|marts|april|maj|juni|juli|august|september|oktober|november|december",
			"jan|feb|mar|apr|maj|jun|jul|aug|sep|okt|nov|dec",
		},
		days: forms{
			"mandag|tirsdag|onsdag|torsdag|fredag|lørdag|søndag",
			"ma|ti|on|to|fr|lø|sø",
		},
	},
	"fi": {
		months: forms{
			"tammikuuta|helmikuuta|maaliskuuta|huhtikuuta|toukokuuta|kesäkuuta|heinäkuuta|elokuuta|syyskuuta|lokakuuta|marraskuuta|joulukuuta",
			"tammikuuta|helmikuuta|maaliskuuta|huhtikuuta|toukokuuta|kesäkuuta|heinäkuuta|elokuuta|syyskuuta|lokakuuta|marraskuuta|joulukuuta",
		},
		alone: forms{
			"tammikuu|helmikuu|maaliskuu|huhtikuu|toukokuu|kesäkuu|heinäkuu|elokuu|syyskuu|lokakuu|marraskuu|joulukuu",
			"tammi|helmi|maalis|huhti|touko|kesä|heinä|elo|syys|loka|marras|joulu",
		},
		days: forms{
			"maanantai|tiistai|keskiviikko|torstai|perjantai|lauantai|sunnuntai",
			"ma|ti|ke|to|pe|la|su",
		},
		halves: "ap.|ip.",
	},
	"hu": {
		months: forms{
			"január|február|március|április|május|június|július|augusztus|szeptember|október|november|december",
			"jan.|febr.|márc.|ápr.|máj.|jún.|júl.|aug.|szept.|okt.|nov.|dec.",
		},
		days: forms{
			"hétfő|kedd|szerda|csütörtök|péntek|szombat|vasárnap",
			"H|K|Sze|Cs|P|Szo|V",
		},
		halves: "DE|DU",
	},
	"id": {
		months: forms{
			"Januari|Februari|Maret|April|Mei|Juni|Juli|Agustus|September|Oktober|November|Desember",
			"Jan|Feb|Mar|Apr|Mei|Jun|Jul|Agu|Sep|Okt|Nov|Des",
		},
		days: forms{
			"Senin|Selasa|Rabu|Kamis|Jumat|Sabtu|Minggu",
			"Sen|Sel|Rab|Kam|Jum|Sab|Min",
		},
	},
	"ja": {
		months: forms{
			"1月|2月|3月|4月|5月|6月|7月|8月|9月|10月|11月|12月",
			"1|2|3|4|5|6|7|8|9|10|11|12",
		},
		days: forms{
			"月曜日|火曜日|水曜日|木曜日|金曜日|土曜日|日曜日",
			"月|火|水|木|金|土|日",
		},
		halves: "午前|午後",
	},
	"ko": {
		months: forms{
			"1월|2월|3월|4월|5월|6월|7월|8월|9월|10월|11월|12월",
			"1월|2월|3월|4월|5월|6월|7월|8월|9월|10월|11월|12월",
		},
		days: forms{
			"월요일|화요일|수요일|목요일|금요일|토요일|일요일",
			"월|화|수|목|금|토|일",
		},
		halves: "오전|오후",
	},
	"no": {
		months: forms{
			"januar|februar|mars|april|mai|juni|juli|august|september|oktober|november|desember",
			"jan|feb|mar|apr|mai|jun|jul|aug|sep|okt|nov|des",
		},
		days: forms{
			"mandag|tirsdag|onsdag|torsdag|fredag|lørdag|søndag",
			"ma|ti|on|to|fr|lø|sø",
		},
	},
	"pl": {
		months: forms{
			"stycznia|lutego|marca|kwietnia|maja|czerwca|lipca|sierpnia|września|października|listopada|grudnia",
			"sty|lut|mar|kwi|maj|cze|lip|sie|wrz|paź|lis|gru",
		},
		alone: forms{
			"styczeń|luty|marzec|kwiecień|maj|czerwiec|lipiec|sierpień|wrzesień|październik|listopad|grudzień",
			"sty|lut|mar|kwi|maj|cze|lip|sie|wrz|paź|lis|gru",
		},
		days: forms{
			"poniedziałek|wtorek|środa|czwartek|piątek|sobota|niedziela",
			"Pn|Wt|Śr|Cz|Pt|So|N",
		},
	},
	"ro": {
		months: forms{
			"ianuarie|februarie|martie|aprilie|mai|iunie|iulie|august|septembrie|octombrie|noiembrie|decembrie",
			"Ian|Feb|Mar|Apr|Mai|Iun|Iul|Aug|Sep|Oct|Nov|Dec",
		},
		alone: forms{
			"ianuarie|februarie|martie|aprilie|mai|iunie|iulie|august|septembrie|octombrie|noiembrie|decembrie",
			"ian.|feb.|mar.|apr.|mai|iun.|iul.|aug.|sept.|oct.|nov.|dec.",
		},
		days: forms{
			"luni|marţi|miercuri|joi|vineri|sâmbătă|duminică",
			"L|Ma|Mi|J|V|S|D",
		},
	},
	"ru": {
		months: forms{
			"января|февраля|марта|апреля|мая|июня|июля|августа|сентября|октября|ноября|декабря",
			"янв|фев|мар|апр|мая|июн|июл|авг|сен|окт|ноя|дек",
		},
		alone: forms{
			"Январь|Февраль|Март|Апрель|Май|Июнь|Июль|Август|Сентябрь|Октябрь|Ноябрь|Декабрь",
			"Янв.|Февр.|Март|Апр.|Май|Июнь|Июль|Авг.|Сент.|Окт.|Нояб.|Дек.",
		},
		days: forms{
			"понедельник|вторник|среда|четверг|пятница|суббота|воскресенье",
			"Пн|Вт|Ср|Чт|Пт|Сб|Вс",
		},
	},
	"sv": {
		months: forms{
			"januari|februari|mars|april|maj|juni|juli|augusti|september|oktober|november|december",
			"jan|feb|mar|apr|maj|jun|jul|aug|sep|okt|nov|dec",
		},
		days: forms{
			"måndag|tisdag|onsdag|torsdag|fredag|lördag|söndag",
			"må|ti|on|to|fr|lö|sö",
		},
		halves: "fm|em",
	},
	"tr": {
		months: forms{
			"Ocak|Şubat|Mart|Nisan|Mayıs|Haziran|Temmuz|Ağustos|Eylül|Ekim|Kasım|Aralık",
			"Oca|Şub|Mar|Nis|May|Haz|Tem|Ağu|Eyl|Eki|Kas|Ara",
		},
		days: forms{
			"Pazartesi|Salı|Çarşamba|Perşembe|Cuma|Cumartesi|Pazar",
			"Pzt|Sal|Çar|Per|Cum|Cmt|Paz",
		},
	},
	"zh": {
		months: forms{
			"一月|二月|三月|四月|五月|六月|七月|八月|九月|十月|十一月|十二月",
			"一月|二月|三月|四月|五月|六月|七月|八月|九月|十月|十一月|十二月",
		},
		days: forms{
			"星期一|星期二|星期三|星期四|星期五|星期六|星期日",
			"星期一|星期二|星期三|星期四|星期五|星期六|星期日",
		},
		halves: "上午|下午",
	},
}
