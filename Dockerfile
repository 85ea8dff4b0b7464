FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source \
    && useradd --uid 1000 --no-create-home narosia \
    && install -d -o narosia -m 700 /data

USER narosia
ENV NAROSIA_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health/', timeout=10)"]
CMD ["gunicorn", "-c", "python:narosia_site.gunicorn", "--bind", "0.0.0.0:8000"]
