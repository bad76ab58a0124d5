//nolint:misspell // These are words of other languages.
package foreign

import (
	"strings"
	"sync"
	"unicode"

	"werkbaum/internal/notation"
)

// This file has the words that other people's files use, in our nine languages.

// headings lists the likelier first: of "Task" and "Name", the second is a person's.
var headings = map[Field]string{
	Name: "task name,task,task title,summary,title,activity,activity name,action item,action,to do,work item,subject,content," +
		"aufgabe,aufgabenname,vorgangsname,vorgang,titel,bezeichnung,tätigkeit,maßnahme,zusammenfassung," +
		"tarea,nombre de tarea,actividad,título,tâche,nom de la tâche,activité,titre,intitulé,zadanie,nazwa zadania,tytuł," +
		"задача,название задачи,название,наименование,कार्य,शीर्षक,任务,任务名称,标题,タスク,タスク名,作業,作業名,件名," +
		"label,name,wbs name,wbs element,element name,item,topic,feature,feature name,nombre,nom,nazwa,имя,नाम,名称,名前",
	Number: "outline,outline number,wbs,wbs number,wbs code,wbs id,wbs no,psp,psp code,gliederungsnummer,gliederung,edt,сдр,иср," +
		"no,number,nr,nummer,pos,n,nº,núm,número,numéro,lp,numer,№,номер,क्रमांक,编号,序号,番号",
	Level: "level,outline level,wbs level,depth,indent,ebene,gliederungsebene,stufe,nivel,nivel de esquema,niveau,niveau hiérarchique," +
		"poziom,уровень,स्तर,层级,级别,大纲级别,レベル,階層",
	ID: "id,task id,issue key,issue id,key,uid,unique id,item id,activity id,#,kennung,schlüssel,identificador,identifiant,идентификатор,ид",
	Parent: "parent id,parent,parent task,parent task id,parent key,parent item,übergeordnet,übergeordnete aufgabe,padre,tarea principal," +
		"tâche parente,nadrzędne,rodzic,родитель,родительская задача,मूल कार्य,父任务,上级,親,親タスク",
	Status: "status,state,done,completed,finished,zustand,stand,erledigt,estado,statut,état,stan,статус,состояние,स्थिति,状态,状態,ステータス",
	Percent: "% complete,percent complete,% done,% completed,progress,complete,completion,pct of task complete,percent,%,fortschritt,% abgeschlossen," +
		"% erledigt,progreso,% completado,avance,avancement,% achevé,postęp,прогресс,% завершения,प्रगति,进度,完成百分比,進捗,進捗率,達成率",
	Size: "size,t-shirt size,größe,tamaño,talla,taille,rozmiar,размер,आकार,规模,大小,サイズ,規模",
	Days: "days,work days,working days,person days,man days,effort,estimate,est,estimated effort,effort days,estimate days,duration days,estimated days,estimated hours,work,duration,hours,weeks," +
		"tage,aufwand,personentage,pt,schätzung,arbeit,dauer,stunden,días,esfuerzo,duración,horas,jours,charge,durée,heures," +
		"dni,czas trwania,godziny,дни,трудозатраты,длительность,часы,दिन,अवधि,天数,工期,工时,日数,工数,見積工数,予定工数,期間",
	People: "people,owner,owners,task owner,assignee,assignees,assigned to,assigned,responsible,resource names,resources,resource,who,person,lead," +
		"personen,verantwortlich,verantwortlicher,verantwortliche,zuständig,bearbeiter,wer,ressourcennamen,personas,responsable,asignado a," +
		"nombres de los recursos,personnes,assigné à,noms ressources,osoby,odpowiedzialny,właściciel,люди,исполнитель,исполнители,ответственный," +
		"लोग,ज़िम्मेदार,人员,负责人,资源名称,担当,担当者",
	Start: "start,start date,not before,begin,begin date,planned start,beginn,anfang,startdatum,inicio,comienzo,fecha de inicio,début,date de début," +
		"początek,rozpoczęcie,начало,дата начала,आरंभ,शुरुआत,开始,开始日期,开始时间,開始,開始日",
	Due: "due,due date,deadline,due on,target date,end date,end,finish,finish date,planned finish,fällig,fällig am,fälligkeit,fälligkeitsdatum,termin,frist,stichtag," +
		"ende,enddatum,vencimiento,plazo,fecha límite,fecha de fin,fin,échéance,date limite,date de fin,koniec,zakończenie,срок,окончание," +
		"नियत तिथि,截止日期,结束日期,完成时间,期限,期日,終了日",
	Deps: "deps,depends on,dependencies,dependency,predecessors,predecessor,blocked by,waits for,vorgänger,abhängigkeiten,abhängig von,hängt ab von," +
		"depende de,predecesoras,dependencias,dépend de,prédécesseurs,dépendances,zależy od,poprzedniki,зависит от,предшественники," +
		"निर्भरता,依赖,前置任务,依存先,先行タスク",
	Keywords: "keywords,tags,tag,labels,stichwörter,schlagwörter,palabras clave,etiquetas,mots-clés,étiquettes,słowa kluczowe,tagi," +
		"ключевые слова,метки,теги,कीवर्ड,关键词,标签,キーワード,タグ",
	Link: "link,url,hyperlink,enlace,lien,ссылка,लिंक,链接,リンク",
	Description: "description,task description,notes,note,details,comments,comment,remarks,beschreibung,notizen,notiz,bemerkung,bemerkungen,kommentar," +
		"descripción,notas,remarques,opis,uwagi,описание,примечания,विवरण,描述,说明,备注,説明,詳細,備考",
	Sign:     "gate,choice,auswahl,elección,choix,wybór,выбор,चुनाव,选择,選択",
	Focus:    "focus",
	Folded:   "collapsed",
	Settings: "settings",
	Computed: "effective,assumedSize,needed,station,margin,percentFinished,discarded,sizeConflict,needsBreakdown,line," +
		"total days,days left,forecast start,forecast end,tage gesamt,tage offen,prognose beginn,prognose ende," +
		"días en total,días restantes,inicio previsto,fin previsto,jours au total,jours restants,début prévu,fin prévue," +
		"dni łącznie,pozostało dni,prognozowany początek,prognozowany koniec,всего дней,осталось дней,прогноз начала,прогноз окончания," +
		"कुल दिन,शेष दिन,अनुमानित आरंभ,अनुमानित अंत,总天数,剩余天数,预计开始,预计结束,合計日数,残り日数,開始見込み,終了見込み",
}

var statusWords = map[notation.Status]string{
	notation.StatusNone: "none,no status",
	notation.StatusIdea: "idea,proposed,maybe,someday,idee,idée,pomysł,идея,विचार,想法,アイデア",
	notation.StatusPlanned: "planned,open,to do,not started,not yet started,not done,new,backlog,ready,pending,waiting,on hold,scheduled,incomplete,no,false,unchecked,☐," +
		"geplant,offen,neu,nicht begonnen,zu erledigen,nein,falsch,planificado,pendiente,abierto,por hacer,planifié,à faire,ouvert,non," +
		"zaplanowane,do zrobienia,otwarte,nie,запланировано,открыто,не начато,нет,नियोजित,已计划,未开始,待办,計画済み,未着手",
	notation.StatusHighRisk: "high risk,at risk,blocked,hohes risiko,gefährdet,blockiert,riesgo alto,bloqueado,risque élevé,bloqué,wysokie ryzyko," +
		"высокий риск,उच्च जोखिम,高风险,高リスク",
	notation.StatusInProgress: "in progress,started,doing,wip,active,ongoing,underway,in review,working on it,in arbeit,in bearbeitung,begonnen,läuft," +
		"en curso,en progreso,en cours,w toku,w trakcie,в работе,в процессе,जारी,进行中,進行中,対応中,作業中",
	notation.StatusSkeleton: "skeleton,durchstich,esqueleto,squelette,szkielet,каркас,ढाँचा,骨架,スケルトン",
	notation.StatusDone: "done,complete,completed,finished,closed,resolved,yes,true,checked,x,✓,✔,✅,☑,fertig,erledigt,abgeschlossen,geschlossen,ja,wahr," +
		"hecho,completado,completada,terminado,sí,terminé,terminée,fait,oui,gotowe,zakończone,zrobione,tak,готово,выполнено,завершено,да," +
		"पूर्ण,已完成,完成,完了",
	notation.StatusProduction: "production,in production,released,shipped,deployed,live,in produktion,en producción,en production,na produkcji," +
		"в эксплуатации,प्रोडक्शन में,已上线,本番稼働中",
	notation.StatusDiscarded: "discarded,cancelled,canceled,dropped,rejected,won't do,won't fix,obsolete,verworfen,abgebrochen,gestrichen,entfällt," +
		"descartado,cancelado,écarté,annulé,odrzucone,anulowane,отклонено,отменено,खारिज,已弃用,已取消,不採用,中止",
}

var signWords = map[notation.Sign]string{
	notation.SignNone:     "root",
	notation.SignAll:      "all",
	notation.SignOptional: "optional,opcional,facultatif,opcjonalne,необязательно,वैकल्पिक,可选,任意",
	notation.SignAny:      "any,alternative,alternativa,alternatywa,альтернатива,विकल्प,备选,代替案,選択肢",
	notation.SignOne:      "one,exactly one,genau eine,exactamente una,exactement une,dokładnie jedna,ровно одна,ठीक एक,仅选其一,一つだけ",
}

// unitWords is by the unit's minutes, with days of eight hours and weeks of five days.
var unitWords = map[float64]string{
	1.0 / 60: "sec,secs,second,seconds,sek,sekunden",
	1:        "min,mins,minute,minutes,minuten",
	60:       "h,hr,hrs,hour,hours,std,stunde,stunden,hora,horas,heure,heures,godz,godziny,ч,часы,часов,घंटे,小时,工时,時間",
	480:      "d,day,days,t,tag,tage,pt,pd,día,días,j,jour,jours,dzień,dni,д,дн,день,дня,дней,дни,दिन,天,个工作日,日,人日",
	2400:     "w,wk,wks,week,weeks,woche,wochen,sem,semana,semanas,semaine,semaines,tydzień,tyg,нед,неделя,недели,सप्ताह,周,週,週間",
	9600:     "mo,pm,mon,mons,month,months,monat,monate,mes,meses,mois,мес",
}

var (
	// finishedOn heads a column that has a date once the task is done.
	finishedOn = Pattern(`^((completed|finished|closed|done)(at|on)?|datecompleted|resolved|actual(finish|end)|(erledigt|abgeschlossen)am)$`)
	// nobody stands for a person who has yet to be found.
	nobody = Pattern(`^(tb[adc]|nn|nobody|none|open|offen|niemand|nadie|personne|nikt|никто|待定|未定)$`)
)

type meaning[T any] struct {
	value T
	rank  int // its place in its list
}

// dictionary turns lists of words round, when it is first asked.
func dictionary[T comparable](lists map[T]string) func(text string) (meaning[T], bool) {
	words := sync.OnceValue(func() map[string]meaning[T] {
		words := map[string]meaning[T]{}
		for value, list := range lists {
			for rank, word := range strings.Split(list, ",") {
				words[Fold(word)] = meaning[T]{value, rank}
			}
		}
		return words
	})
	return func(text string) (meaning[T], bool) {
		found, ok := words()[Fold(text)]
		return found, ok
	}
}

var (
	fieldOf  = dictionary(headings)
	statusOf = dictionary(statusWords)
	signOf   = dictionary(signWords)
	unitOf   = dictionary(unitWords)
)

// Fold makes words equal that differ only in case, spaces and punctuation.
func Fold(text string) string {
	folded := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.Mc, unicode.Mn) && r != '\ufe0f' || r == '%' {
			return unicode.ToLower(r)
		}
		return -1
	}, notation.Normal(Narrow(text)))
	if folded == "" {
		return strings.Trim(text, " \ufe0f")
	}
	return folded
}

// FieldOf tells what a heading means. Of two columns for one field, that of the lower rank is meant.
func FieldOf(heading string) (f Field, rank int) {
	found, ok := fieldOf(heading)
	if at := strings.IndexAny(heading, "([（"); !ok && at > 0 { // as in "Effort (h)"
		found, ok = fieldOf(heading[:at])
	}
	if before, _, cut := strings.Cut(heading, " in "); !ok && cut { // as in "Effort in hours"
		if found, _ = fieldOf(before); found.value != Days {
			return Other, 0
		}
	}
	return found.value, found.rank
}

// StatusOf reads a status's name or box.
func StatusOf(text string) (notation.Status, bool) {
	if status, ok := boxes[text]; ok {
		return status, true
	}
	found, ok := statusOf(text)
	return found.value, ok
}
